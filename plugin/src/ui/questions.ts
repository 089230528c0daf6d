// A form for the sidecar's questions, whatever they ask.
import type { Answer, Question } from "../sidecar/protocol";
import { type Action, addButtons, onEnter } from "./buttons";

export interface Shortcut extends Answer {
  text: string;
}

export interface FormOptions {
  onSubmit: (answers: Answer[]) => void;
  /** What the user entered before, which is shown in place of the suggestion. */
  recall?: (question: Question) => string | undefined;
  /** Called with every key and click, so that leaving the form loses nothing. */
  remember?: (question: Question, value: string) => void;
  /** Buttons under the fields that answer at once, with whatever is filled in. */
  shortcuts?: Shortcut[];
  submitText?: string;
  /** Shown after the submit button. */
  actions?: Action[];
}

/** The answer as it stands, or null while there is none. */
type Read = () => string | null;

let groups = 0;

export function renderQuestions(parent: HTMLElement, questions: Question[], options: FormOptions): HTMLElement {
  const form = parent.createDiv("wikiwright-questions");
  const fields = questions.map((question) => {
    const el = form.createEl("fieldset", { cls: "wikiwright-question", attr: { "data-question": question.id } });
    el.createEl("legend", { text: question.text });
    if (question.why) el.createDiv({ cls: "wikiwright-muted", text: question.why });
    if (question.context) el.createDiv({ cls: "wikiwright-quote", text: question.context });
    const initial = options.recall?.(question) ?? question.suggested ?? "";
    const read = question.choices.length ? addChoices(el, question, initial) : addTextBox(el, question, initial);
    el.addEventListener("input", () => options.remember?.(question, read() ?? ""));
    return { id: question.id, el, read };
  });

  const submit = () => {
    form.find(".wikiwright-required")?.remove();
    const open = fields.find(({ read }) => read() === null);
    if (!open) return options.onSubmit(fields.map(({ id, read }) => ({ id, value: read() ?? "" })));
    open.el.createDiv({ cls: "wikiwright-required", text: "Answer this to go on.", attr: { role: "alert" } });
    open.el.find("input, textarea").focus();
  };
  for (const { el } of fields) onEnter(el, submit);
  form.addEventListener("input", () => form.find(".wikiwright-required")?.remove());
  const shortcuts = (options.shortcuts ?? []).map(({ text, ...answer }) => {
    const filled = () => fields.map(({ id, read }) => ({ id, value: read() ?? "" }));
    return { text, run: () => options.onSubmit([...filled(), answer]) };
  });
  if (shortcuts.length) addButtons(form, shortcuts).addClass("wikiwright-shortcuts");
  addButtons(form, [
    { text: options.submitText ?? "Continue", primary: true, run: submit },
    ...(options.actions ?? []),
  ]);
  return form;
}

function addTextBox(parent: HTMLElement, question: Question, initial: string): Read {
  const box = parent.createEl("textarea", { cls: "wikiwright-text-box", attr: { rows: 3 } });
  const legend = parent.find("legend");
  legend.id = `wikiwright-question-${groups++}`;
  box.setAttr("aria-labelledby", legend.id);
  box.value = initial;
  // Clearing a text that was offered is an answer too: it removes the passage.
  const mayBeEmpty = question.suggested === "" || (question.suggested !== null && question.context !== "");
  return () => (box.value.trim() || mayBeEmpty ? box.value : null);
}

function addChoices(parent: HTMLElement, { choices, multiple, suggested }: Question, initial: string): Read {
  const name = `wikiwright-question-${groups++}`;
  const chosen = multiple ? initial.split("\n") : [initial];
  const inputs = choices.map(({ value, label }) => {
    const row = parent.createEl("label", "wikiwright-choice");
    const input = row.createEl("input", { type: multiple ? "checkbox" : "radio", value, attr: { name } });
    input.checked = chosen.includes(value);
    row.createSpan({ text: label });
    return input;
  });
  // Where nothing is suggested, boxes left empty may only be a question that was overlooked.
  const none = multiple && suggested === null ? addNone(parent, inputs) : null;
  return () => {
    const values = inputs.filter((input) => input.checked).map((input) => input.value);
    return values.length || (none ? none.checked : multiple) ? values.join("\n") : null;
  };
}

function addNone(parent: HTMLElement, others: HTMLInputElement[]): HTMLInputElement {
  const row = parent.createEl("label", "wikiwright-choice");
  const none = row.createEl("input", { type: "checkbox" });
  row.createSpan({ text: "None of these" });
  none.addEventListener("input", () => others.forEach((other) => (other.checked = false)));
  for (const other of others) other.addEventListener("input", () => (none.checked = false));
  return none;
}

import { createElement, icons } from "lucide";
import type * as api from "obsidian";

/** Unlike the app, it complains of a name that Lucide lacks, so that a slip fails the test. */
export const setIcon: typeof api.setIcon = (parent, name) => {
  const key = name.replace(/^lucide-/, "").replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());
  const icon = icons[key as keyof typeof icons];
  if (icon) parent.replaceChildren(createElement(icon, { class: `svg-icon lucide-${name}` }));
  else console.error(`There is no icon "${name}".`);
};

export const setTooltip: typeof api.setTooltip = (el, tooltip) => el.setAttr("aria-label", tooltip);

export const normalizePath: typeof api.normalizePath = (path) =>
  path
    .replace(/[\\/]+/g, "/")
    .replace(/^\/|\/$/g, "")
    .normalize() || "/";

export function debounce<Words extends unknown[], Value>(
  callback: (...words: Words) => Value,
  timeout = 0,
  resetTimer = false,
) {
  let timer = 0;
  let last: Words;
  const debounced: api.Debouncer<Words, Value> = (...words) => {
    last = words;
    if (resetTimer) debounced.cancel();
    timer ||= window.setTimeout(() => debounced.run(), timeout);
    return debounced;
  };
  debounced.cancel = () => {
    clearTimeout(timer);
    timer = 0;
    return debounced;
  };
  debounced.run = () => {
    if (!timer) return;
    debounced.cancel();
    return callback(...last);
  };
  return debounced;
}

export const Keymap: Pick<typeof api.Keymap, "isModEvent"> = {
  isModEvent: (event) => (event?.ctrlKey || event?.metaKey ? "tab" : false),
};

export const Platform: Partial<typeof api.Platform> = { isDesktop: true, isDesktopApp: true, isMobile: false };

export const arrayBufferToBase64: typeof api.arrayBufferToBase64 = (buffer) =>
  btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));

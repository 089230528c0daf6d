import os
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikiwright import device
from wikiwright.search import index as search_index
from wikiwright.search.index import PassageIndex
from wikiwright.store.folder import store_folder
from wikiwright.vault.vault import Vault

# A question, the note that answers it with other word forms, and a note that does not.
SCRIPTS = {
    "en": ("Who repaired bridges?", "She repairs the bridge.", "She paints the house."),
    "de": (
        "Wo ist das Theater?",
        "Das Sommertheater steht in dem Park und ist alt.",
        "Das Haus steht an dem Fluss und ist neu.",
    ),
    "es": (
        "¿Quién construyó los puentes?",
        "El puente fue construido en la ciudad por el rey.",
        "La casa de la ciudad fue pintada por el rey.",
    ),
    "tr": ("İstanbul'da köprüler nerede?", "Köprü bu şehir için çok eski bir yapı.", "Ev ve ev."),
    "ru": ("Кто построил мосты?", "Моста ещё не было.", "Дома ещё не было."),
    "el": ("Πού είναι οι γέφυρες;", "Η ΓΕΦΥΡΑ είναι παλιά.", "Το σπίτι είναι παλιό."),
    "ar": ("أين المكتبة؟", "هناك مَكْتَبَة قديمة.", "هناك حديقة قديمة."),
    "hi": ("किताबें कहाँ हैं?", "किताब मेज़ पर है।", "कुत्ता बाहर है।"),
    "zh": ("图书馆在哪里？", "我们的图书馆很旧。", "我们的花园很旧。"),
    "ja": ("図書館はどこですか", "古い図書館があります。", "古い公園があります。"),
    "ko": ("도서관은 어디에 있나요?", "도서관이 낡았다.", "공원이 낡았다."),
    "th": ("ห้องสมุดอยู่ที่ไหน", "เมืองนี้มีห้องสมุดเก่า", "เมืองนี้มีสวนเก่า"),
    "vi": ("Cầu ở đâu?", "Cầu là của thành phố và đã cũ.", "Câu là của tôi và đã được viết."),
}


def found(vault, query, **options):
    index = PassageIndex(vault, "test", vault.index.notes(), **options)
    return [page.path for page in index.search(query).pages]


@pytest.mark.parametrize("code", SCRIPTS)
def test_finds_a_note_in_any_script(make_vault, code):
    question, right, wrong = SCRIPTS[code]
    files = {f"{name}.md": texts[2] for name, texts in SCRIPTS.items()}
    vault = make_vault(files | {"one.md": wrong, "two.md": right})
    assert found(vault.open(), question)[0] == "two.md"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Wroclaw", "Wrocław"),
        ("Tromso", "Tromsø"),
        ("Đà Nẵng", "Da Nang"),
        ("order count", "fetchOrderCount"),
        ("orderCount", "order_count"),
        ("http client", "HTTPClient"),
        ("check list", "checklist"),
    ],
)
def test_a_name_is_found_as_people_type_it(make_vault, typed, written):
    vault = make_vault({"a.md": "Nothing of note.", "b.md": f"We spoke of {written} today."})
    assert found(vault.open(), typed) == ["b.md"]


def test_any_text_is_a_safe_query(make_vault):
    vault = make_vault({"a.md": 'NEAR OR "quoted" c++ 3.5'}).open()
    assert found(vault, '"NEAR( OR * ^ body: c++') == ["a.md"]

    @settings(max_examples=60)
    @given(st.text() | st.text('"*():^-+#. ORNEÁً\ud800\0'))
    def search(query):
        assert found(vault, query) in ([], ["a.md"])

    search()


@pytest.mark.skipif(os.name == "nt", reason="Windows shows no change time")
def test_only_changed_notes_are_read_again(make_vault, monkeypatch):
    vault = make_vault({"a.md": "apples", "b.md": "pears", "c.md": "plums"})
    time.sleep(0.05)
    assert found(vault.open(), "pears") == ["b.md"]
    read, chunk_note = [], search_index.chunk_note
    monkeypatch.setattr(
        search_index, "chunk_note", lambda *a: read.append(a[0].path) or chunk_note(*a)
    )
    before = os.stat(vault.root / "b.md")
    vault.write("b.md", "limes")
    os.utime(vault.root / "b.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    (vault.root / "c.md").unlink()
    assert found(vault.open(), "limes plums") == ["b.md"]
    assert read == ["b.md"]
    assert found(vault.open(), "pears") == []


def test_a_watched_vault_follows_edits_and_editors(make_vault, monkeypatch):
    monkeypatch.setattr(search_index, "WATCHED_FROM", 1)
    files = make_vault({"a.md": "apples"})
    vault = files.open()
    vault.index.load()
    assert found(vault, "apples") == ["a.md"]
    files.write("a.md", "melons")
    vault.index.refresh(["a.md"])
    assert found(vault, "melons") == ["a.md"]
    vault.buffers["a.md"] = "grapes"
    assert found(vault, "grapes") == ["a.md"]
    vault.buffers.clear()
    assert found(vault, "grapes") == []


@pytest.mark.parametrize("damage", [lambda b: b"junk" * 99, lambda b: b[: len(b) // 2]])
def test_a_damaged_cache_changes_no_answer(make_vault, damage):
    vault = make_vault({"a.md": "apples"})
    found(vault.open(), "apples")
    (file,) = store_folder(vault.root).glob("search-*.sqlite")
    file.write_bytes(damage(file.read_bytes()))
    assert found(vault.open(), "apples") == ["a.md"]


def test_works_with_nowhere_to_keep_a_cache(make_vault):
    vault = make_vault({"a.md": "apples"})
    folder = device.cache_folder(vault.root)
    folder.parent.mkdir(parents=True)
    folder.write_text("in the way")
    assert found(vault.open(), "apples") == ["a.md"]


def test_an_uncached_vault_keeps_no_index(make_vault):
    root = make_vault({"a.md": "apples"}).root
    assert found(Vault(root, cached=False), "apples") == ["a.md"]
    assert not store_folder(root).exists()


def test_two_views_of_a_note_take_turns_in_one_file(make_vault):
    files = make_vault({"a.md": "apples"})
    saved, edited = files.open(), files.open()
    edited.buffers["a.md"] = "grapes"
    one, other = (PassageIndex(vault, "test", ["a.md"]) for vault in (saved, edited))
    for index, has_apples in [(one, True), (other, False), (one, True)]:
        assert bool(index.search("apples").pages) == has_apples


def test_gated_files_have_an_index_of_their_own(make_vault):
    source = "knowledge-base/wiki/sources/a-summary.md"
    vault = make_vault({source: "zanzibar", "knowledge-base/wiki/concepts/a.md": "apples"})
    assert found(vault.open(), "zanzibar", gated=True) == [source]
    assert found(vault.open(), "zanzibar") == []
    assert b"zanzibar" not in (store_folder(vault.root) / "search-test.sqlite").read_bytes()

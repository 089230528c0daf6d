"""Words that frame a question and say nothing of its subject, and words that stand for others."""

import re

# Scripts that are written without spaces, or with endings attached: these are cut out of a run.
_UNSPACED = """
    什么时候 什麼時候 为什么 為什麼 怎么样 什么样 叫什么 多长时间 什么 什麼 怎么 怎麼 怎样 如何 多少
    多久 哪里 哪裡 哪儿 哪些 哪个 哪個 哪种 哪一年 哪一个 哪一 哪家 哪位 哪 何时 是否 请问 谁 誰 吗
    嗎 呢 的 是 了 について とは ですか でしょうか ますか ください 何 いつ どこ だれ なぜ どの どれ
    どんな どう いくつ いくら 무엇인가요 무엇입니까 무엇 무슨 누구 누가 언제 어디 어떻게 어떤
    얼마나 얼마 인가요 입니까 습니까 나요 อะไร ใคร เมื่อไหร่ เมื่อไร เมื่อใด ที่ไหน ที่ใด อย่างไร ทำไม
    เท่าไหร่ เท่าไร เท่าใด เพราะเหตุใด หรือไม่ ไหน ไหม ใด กี่ คือ ของ ที่ เป็น และ ได้ ใน
"""
_LIGHT = {
    "english": """according actually another anyone around became become best better big call
        called came cause come common compare compared comparison consider considered define
        definition describe detail difference different differ example exactly exist explain far
        find first form found generally get give given go going good got happen help information
        instead involve kind know known large last lead led like long look made main make mean
        meaning mention name named need new note number occur often old one overview page part
        people person place put refer relate related result said say see show someone something
        sort stand start summarize take tell term thing think time took try two type typically use
        used usually versus vs want way well went whereas wiki word work year famous important
        likely notable particular sometimes specific various amount able believe refers happened
        allow""",
    "german": """allgemein andere anzahl art aufgrund beispiel bedeuten befand befindet begriff
        bekannt berühmt beschreiben bestimmt bezeichnen bezeichnet bezeichnung einige erste etwa
        fand führte geben gehen gehört gemacht genannt genutzt gilt groß häufig jahr jemand kam
        laut leute machen meisten menschen name neben normalerweise nutzen oft person sagen sollte
        statt stehen teil tun typ unterschied verwenden verwendet weitere wichtig wort zeit
        zwei""",
    "spanish": "año ejemplo llamado nombre otro parte persona primero término tiempo usar utilizar",
    "french": "année appelle autre exemple nom partie personne premier temps terme type utiliser",
}
_LIGHT_CYRILLIC = """вид время год два должен другой еще известный имеет имя использовать
    использоваться количество люди название назвать некоторые обычно один означать первый пример
    произошло происходит согласно стал термин тип часть человек являться"""

SYNONYMS = (
    "compare comparison differ difference vs versus unlike whereas",
    "create creator found founder invent inventor author",
    "limitation drawback downside disadvantage counterargument",
    "advantage benefit strength",
    "cost price fee fare",
    "begin start launch",
    "buy purchase acquire",
    "die death",
    "born birth",
    "write wrote written",
    "build built",
    "choose chose chosen",
    "win won",
    "lose lost",
    "person people",
    "child children",
)
"""English words that questions and pages use for one another, and forms that no stemmer joins."""

UNSPACED_FUNCTION_WORDS = re.compile("|".join(sorted(_UNSPACED.split(), key=len, reverse=True)))
REQUESTS = re.compile(
    r"""\b(?: (?:tell|show|give)\ me(?:\ (?:an?\ )?(?:overview|summary|everything|something))?
      | do\ (?:we|i|you)\ know | i\ (?:want|need|would\ like)\ to\ know
      | (?:the|my|our)\ (?:wiki|notes|knowledge\ base|kb|vault)\ (?:says?|knows?)
      | ^(?:explain|describe|summari[sz]e|define) )\b""",
    re.IGNORECASE | re.VERBOSE,
)
"""Ways of asking that are no part of what is asked."""


def light_words(language: str) -> list[str]:
    """Words that frame a question. A page that lacks them may well answer it."""
    return f"{_LIGHT.get(language, '')} {_LIGHT_CYRILLIC}".split()

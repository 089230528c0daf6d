"""Numbers and months as English words."""

UNITS_OF_NUMBER = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
RANKS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
MONTH_NAMES = """january february march april may june july august september october november
    december"""

NUMBER_WORDS = {word: number for number, word in enumerate(UNITS_OF_NUMBER.split())} | {
    word: 20 + 10 * place for place, word in enumerate(TENS.split())
}
RANK_WORDS = {word: number for number, word in enumerate(RANKS.split(), 1)}
MONTHS = {
    form: number
    for number, name in enumerate(MONTH_NAMES.split(), 1)
    for form in (name, name[:3], "sept" if number == 9 else name)
}


def spelled(number: str) -> str | None:
    """A whole number below 100 in words."""
    if not number.isdecimal() or len(number) > 2:
        return None
    (tens, ones), small = divmod(int(number), 10), UNITS_OF_NUMBER.split()
    if tens < 2:
        return small[int(number)]
    return TENS.split()[tens - 2] + (f"-{small[ones]}" if ones else "")

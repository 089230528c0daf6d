"""Recognises what looks like a credential. Memory is synced, shared and shown to every agent."""

import re

_KNOWN = {
    "a private key": r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY|PuTTY-User-Key-File|AGE-SECRET-KEY-1\w+",
    "an AWS key": r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    "a GitHub or GitLab token": r"\b(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-)[\w-]{20}",
    "a Slack token": r"\b(?:xox[abeoprs]|xapp)-[\w-]{10}|hooks\.slack\.com/services/T\w+/B\w+/\w+",
    "an API key": r"\b[sr]k_(?:live|test)_\w{10}|\bsk-(?=[\w-]{0,40}[A-Z0-9])[\w-]{20}"
    r"|\bAIza[\w-]{30}|\b(?:npm|hf|whsec|shpat|dop_v1)_[A-Za-z0-9]{24}|\bpypi-AgE[\w-]{20}"
    r"|\bSG\.[\w-]{16,40}\.[\w-]{16}|\bya29\.[\w-]{20}|\bhvs\.[\w-]{20}|\bGOCSPX-[\w-]{20}",
    "a signed token": r"\beyJ[\w-]{8,2000}+\.eyJ[\w-]{4,8000}+\.[\w-]{4}",
}
_KNOWN_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KNOWN.items()}
_IN_ADDRESS = re.compile(r"://[^\s/:@]{0,100}:([^\s/]{1,200})@\w")
_IN_HEADER = re.compile(r"(?i)\b(?:bearer|basic) ([\w.~+/=-]{16,200})")
_ASSIGNED = re.compile(
    r"""(?ix)(?P<name>pass(?:word|wd|phrase)|(?<![a-z])(?:pwd|pass)|secret|token|credentials?
        |(?:api|access|account|private|secret|signing|encryption|license)[ _-]?key)
    ["'`*]{0,3}(?P<sign>[ \t]{0,3}(?:=>|:=|[:=])
        |(?:\ (?:for|of|on)(?:\ [\w-]+){1,3})?\ (?:is|was)\ )
    \*{0,2}[ \t]{0,3}(?P<quote>["'`]?)(?P<value>[^\s"'`,;]{1,200})"""
)
_NOT_A_VALUE = re.compile(
    r"""(?x)[$<{%\[(/~*…].* | \w+://.* | .*(?:\(|\.\.\.|\*\*\*|(?i:xxxx|redacted|your[_-])).*
      | [A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+ | [A-Za-z_]\w*(?:\.[A-Za-z_]\w{0,23})+
      | [a-z-]+(?:/[a-z_.-]+\d?)+
      | (?i:pass(?:word)?|pwd|secret|token|string|null|none|true|false|undefined|required)
      | (?i:(?:base|sha|utf|aes|rsa|[hre]s|oauth|argon|pbkdf|md)-?\d+(?:id)?(?:-[a-z0-9]+)*)
      | \d+(?:-[a-z]+)+ | \d+(?:ms|[smhd])"""
)


def find_secret(text: str) -> str | None:
    """What kind of secret the text seems to hold. The secret itself is never repeated."""
    for kind, pattern in _KNOWN_PATTERNS.items():
        if pattern.search(text):
            return kind
    if any(not _NOT_A_VALUE.fullmatch(value) for value in _IN_ADDRESS.findall(text)):
        return "a password in an address"
    if any(_is_random(value) for value in _IN_HEADER.findall(text)):
        return "an authorization header"
    return "a password or key" if any(map(_assigns_secret, _ASSIGNED.finditer(text))) else None


def _is_random(value: str) -> bool:
    has_digit, is_mixed = re.search(r"\d", value), len(re.findall("[a-z][A-Z]", value)) > 3
    return bool(has_digit or is_mixed) and not _NOT_A_VALUE.fullmatch(value)


def _assigns_secret(found: re.Match[str]) -> bool:
    value = found["value"].rstrip(".)")
    if len(value) < 6 or _NOT_A_VALUE.fullmatch(value):
        return False
    is_literal = found["sign"] == "=" or found["quote"] in ("'", '"')
    if found["name"].lower().startswith("p") and "key" not in found["name"].lower():
        return is_literal or bool(re.search(r"\d|[!@#$%^&*]\w", value))
    return (len(value) >= 12 and _is_random(value)) or (is_literal and len(value) >= 16)

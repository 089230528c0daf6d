"""How one link must be written once files have moved, in the style that it has."""

from wikiwright.markdown.facts import Link
from wikiwright.markdown.link_edit import retarget
from wikiwright.markdown.splice import Splice
from wikiwright.text.names import fold
from wikiwright.vault.link_paths import link_path, relative_path
from wikiwright.vault.lookup import Lookup
from wikiwright.vault.paths import is_note, name_of, without_md
from wikiwright.vault.vault import Vault


def relink(
    vault: Vault,
    after: Lookup,
    moves: dict[str, str],
    source: str,
    text: str,
    link: Link,
    *,
    subpath: str | None = None,
    keep_shown: bool = False,
) -> tuple[Splice, ...]:
    """`after` finds the files once they have moved. With `keep_shown`, a new name is not shown."""
    before = vault.index.lookup.find(link.path, source) if link.path else None
    if before is None:
        return ()
    target, new_source = moves.get(before.path, before.path), moves.get(source, source)
    style = _style(link, before.path, source) or vault.app.new_link_format
    is_renamed = name_of(target) != name_of(before.path)
    now = after.find(link.path, new_source)
    still_reaches = now and now.path == target and len(now.rivals) <= len(before.rivals)
    has_moved = target != before.path or new_source != source
    # A spelled-out path must stay true for other programs too, where Obsidian would forgive it.
    is_exact = not has_moved or _style(link, target, new_source) == _style(
        link, before.path, source
    )
    if still_reaches and is_exact and not is_renamed and subpath is None:
        return ()
    if link.syntax == "card":
        return retarget(text, link, target, subpath)
    extension = is_note(link.path) or not is_note(target)
    path = link_path(after, target, new_source, style, extension=extension)
    if link.path.startswith(("./", "/")) and not path.startswith("."):
        path = (
            link.path.partition("/")[0] + "/" + path if _style(link, before.path, source) else path
        )
    keep_shown = (keep_shown or not is_renamed) and "/" not in link.path
    return retarget(text, link, path, subpath, keep_shown=keep_shown)


def _style(link: Link, target: str, source: str) -> str | None:
    """How the link spells out the target's path; None for a bare name or a part of the path."""
    written = fold(without_md(link.path))
    is_bare_name = "/" not in written and link.syntax == "wiki"
    is_relative = written.removeprefix("./") == fold(without_md(relative_path(target, source)))
    is_absolute = written.removeprefix("/") == fold(without_md(target))
    if is_bare_name or not (is_relative or is_absolute):
        return None
    prefers_root = link.syntax in ("wiki", "card") and not written.startswith(".")
    return "absolute" if is_absolute and (prefers_root or not is_relative) else "relative"

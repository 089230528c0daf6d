"""Checks beyond links, shown by `check` and in the editor. Each module here has two functions:

- `covers(vault, path) -> bool`, which must be quick and import nothing heavy;
- `inspect(vault, path, text) -> Iterable[Finding]`.

It may also have `depends_on(vault, path) -> bool`: true where a change to that file can change
its findings in others. A module that covers files other than notes names them in
`other_files(vault) -> Iterable[str]`. One with a syntax of its own completes it with
`complete(line_before_cursor) -> list[Completion]`.
"""

"""How many citations of the model-written wikis resolve, and the commonest that do not.

python -m benchmarks.citations
"""

from collections import Counter

from benchmarks.common import scratch, unpack
from wikiwright.vault.vault import Vault
from wikiwright.wiki.wiki import Wiki


def main() -> None:
    with scratch() as folder:
        for name in ("labs-wiki", "ai-wiki", "agentic-wiki", "21ideas-wiki"):
            wiki = Wiki(Vault(unpack(name, folder)))
            pages = list(wiki.readable(wiki.pages))
            cited = [citation for page in pages for citation in wiki.citations(page)]
            lost = Counter(citation.written for citation in cited if citation.path is None)
            sourced = sum(bool(wiki.raw_sources(page)) for page in pages)
            print(f"{name}: {len(cited) - lost.total():,} of {len(cited):,} citations resolve")
            print(f"  {sourced} of {len(pages)} pages reach a raw source")
            for written, count in lost.most_common(10):
                print(f"  {count:3} {written}")


if __name__ == "__main__":
    main()

"""The audit and package of `obsidian-hub`, against a cold `check` of the same vault."""

from benchmarks.common import WIKIWRIGHT, machine, scratch, time_commands, unpack

TARGET = 1.5


def main() -> None:
    with scratch() as home:
        vault, package = unpack("obsidian-hub", home), home / "hub.json"
        shared = ["--vault", str(vault), "--json"]
        clew = [*WIKIWRIGHT, "clew", *shared, "--yes", "--follow-obsidian", "--out", str(package)]
        times = time_commands(
            {
                "check, cold": [*WIKIWRIGHT, "check", *shared, "--no-cache"],
                "clew, cold": [*clew, "--no-cache"],
                "clew, with its cache": clew,
            },
            runs=5,
        )
        size = package.stat().st_size
    print(f"obsidian-hub, a package of {size / 1e6:.1f} MB; {machine()}\n")
    print(f"| Command | Median | Of a cold check (target: under {TARGET}) |\n|---|---|---|")
    for name, seconds in times.items():
        print(f"| {name} | {seconds:.2f} s | {seconds / times['check, cold']:.2f} |")


if __name__ == "__main__":
    main()

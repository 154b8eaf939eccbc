"""F1 of each method on ALL and Task 7. These are test data: choose nothing by them.

Usage: python benchmarks/accuracy.py [METHOD TO LEAVE OUT]    (`neural` needs its vectors)
"""

import sys

from common import all_words, bench_data, scores, task_7

SETS = ("senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015")
SETTINGS = (
    "--method first-sense",
    "--method static",
    "--method ppr",
    "--method ppr-w2w --preset paper",
    "--method ppr-w2w --sources wordnet,derived",
    "--method ppr-w2w",
    "--method lesk",
    "--method fusion",
    "--method distilled",
    "--method neural --encoder default",
    "--method neural --encoder large",
)
TASK_7_SETTINGS = (
    "--method first-sense",
    "--expansion 0",
    "--expansion 200",
    "--preset paper --expansion 0",
    "--preset paper --expansion 200",
    "--method ppr-w2w",
    "--method fusion",
    "--method distilled",
    "--method neural --encoder default",
    "--method neural --encoder large",
)


def main(left_out: str | None = None) -> None:
    print("| Options |", " | ".join(SETS), "| ALL | 95% interval | Without semeval2007 |")
    print("|---" * (len(SETS) + 4) + "|")
    for setting in (x for x in SETTINGS if left_out not in x.split()):
        rows = scores(*all_words("ALL"), *setting.split())
        rest = scores(*all_words("ALL"), *setting.split(), "--skip", "semeval2007")["all"]
        cells = [f"{rows[name]['f1']:.1f}" for name in (*SETS, "all")]
        cells += ["{:.1f} to {:.1f}".format(*rows["all"]["f1_interval"]), f"{rest['f1']:.1f}"]
        print(f"| `{setting}` |", " | ".join(cells), "|", flush=True)
    rival = bench_data() / "reference/outputs/ALL.syntagrank.key"
    gain = scores(*all_words("ALL"), "--method", "fusion", "--against", rival)["all"][
        "gain_interval"
    ]
    print("\nfusion less SyntagRank, paired 95% interval: {:+.1f} to {:+.1f}\n".format(*gain))

    print("| Options | Task 7 | d004 and d005 |\n|---|---|---|")
    for setting in (x for x in TASK_7_SETTINGS if left_out not in x.split()):
        parts = [], [word for doc in ("d001", "d002", "d003") for word in ("--skip", doc)]
        cells = [
            f"{scores(task_7(), *setting.split(), *skip)['all']['recall']:.2f}" for skip in parts
        ]
        print(f"| `{setting}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:2])

"""Give `check` every mutant of every stock solution: `python -m tests.benchmarks.mutants [EXERCISE...]`.

Each that passes is compared with its solution on other arguments. Fails if one of those gives a wrong result.
"""

import sys
import time
from collections import Counter

from tests.course.mutating import mutants
from tests.course.solutions import SOURCES, TOO_RARE, difference, report


def main(names):
    counts, start = Counter(), time.process_time()
    for name in names:
        for mutant in mutants(SOURCES[name]):
            if not report(name, mutant):
                counts["failed by check"] += 1
            elif (arguments := difference(name, mutant)) is None:
                counts["equivalent"] += 1
            else:
                verdict = "wrong too rarely to see" if TOO_RARE in mutant else "wrong, but passed"
                counts[verdict] += 1
                print(f"{mutant}\n# {verdict}: {arguments!r:.200}\n", flush=True)
    print(f"{counts.total()} mutants in {time.process_time() - start:.0f} s: {dict(counts)}")
    return counts["wrong, but passed"]


if __name__ == "__main__":
    sys.exit(1 if main(sys.argv[1:] or SOURCES) else 0)

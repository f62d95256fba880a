"""The model solution. Whatever it prints or returns is what students' programs must."""

from typing import List


def average(scores: List[int]) -> float:
    return sum(scores) / len(scores)


def main() -> None:
    scores = []
    while True:
        line = input("Score (or done): ")
        if line == "done":
            break
        scores.append(int(line))
    if scores:
        print(f"Average: {average(scores):.1f}")
    else:
        print("No scores.")


if __name__ == "__main__":
    main()

"""How often the real base's questions are found from model-written paraphrases that nothing was tuned on.

python benchmarks/paraphrases.py [--semantic]
"""

import argparse
from pathlib import Path

import claimgraph
from claimgraph.search.ranking import Searcher
from claimgraph.search.semantic import OnnxEncoder

PARAPHRASES = {
    "questions/benchmarks-and-conversation": (
        "If models pass theory of mind tests, how come they are bad at chatting with users?",
        "Are story-based ToM benchmarks a good guide to real-world behaviour?",
        "why high test scores don't transfer to talking",
    ),
    "questions/chatbots-as-therapists": (
        "Can ChatGPT substitute for a mental health professional?",
        "is AI therapy dangerous",
        "Would a bot be as good as my psychologist?",
    ),
    "questions/planning-to-persuade": (
        "Do LLMs deliberately influence what people believe?",
        "can a model figure out what to say to win someone over",
        "How good are language models at persuasion?",
    ),
    "questions/reasoning-training-and-social-reasoning": (
        "Are reasoning models worse at theory of mind?",
        "does RL on maths damage social cognition",
        "Is there a trade-off between logical and social reasoning?",
    ),
    "questions/scaffolds-and-empathy": (
        "Does chain of thought make chatbots more caring?",
        "can prompting pipelines boost emotional support",
        "Does thinking step by step help with empathy?",
    ),
    "questions/theory-of-mind-across-tasks": (
        "When is theory of mind actually useful?",
        "does mentalising help with maths and programming as well as counselling",
        "Do ToM improvements generalise across tasks?",
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--semantic", action="store_true", help="rank with the embedding model")
    encoder = OnnxEncoder() if parser.parse_args().semantic else None
    searcher = Searcher(claimgraph.load(Path(__file__).parents[1]), encoder)
    asked = [(question, text) for question, texts in PARAPHRASES.items() for text in texts]
    missed = [
        text
        for question, text in asked
        if question not in [hit.document.id for hit in searcher.search(text, limit=2).hits]
    ]
    print(f"In the top two: {len(asked) - len(missed)} of {len(asked)}. Missed:", *missed, sep="\n  ")


if __name__ == "__main__":
    main()

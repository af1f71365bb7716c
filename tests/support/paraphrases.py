"""Model-written ways of asking the real base's questions, and questions that it does not answer."""

PARAPHRASES = {
    "questions/benchmarks-and-conversation": (
        "Why do models ace false-belief benchmarks but fail in actual dialogue?",
        "do ToM test results predict how a model does when talking with real people",
        "What explains the gap between benchmark performance and live interaction?",
    ),
    "questions/chatbots-as-therapists": (
        "Is it safe to use an AI instead of a human counsellor?",
        "could chatbots take over from psychotherapists",
        "Should patients get their therapy from a bot?",
    ),
    "questions/planning-to-persuade": (
        "Can an LLM work out a strategy to convince a person?",
        "are models able to plan how to persuade somebody",
        "Is AI any good at changing people's minds?",
    ),
    "questions/reasoning-training-and-social-reasoning": (
        "Does teaching a model to reason make it worse at understanding people?",
        "is social intelligence harmed by training for reasoning",
        "Do models lose social skills when they are trained on maths and logic?",
    ),
    "questions/scaffolds-and-empathy": (
        "Does structured thinking make a model more empathetic?",
        "can scaffolding improve empathic replies",
        "Will a model show more empathy if it must reason first?",
    ),
    "questions/theory-of-mind-across-tasks": (
        "Is better mind reading useful for all tasks?",
        "which kinds of task benefit from improved ToM",
        "Does stronger theory of mind always help, even with coding?",
    ),
}
UNANSWERED = (
    "Do language models hallucinate citations?",
    "How much energy does training a model use?",
    "Does distillation add new abilities?",
    "Are simulated users reliable?",
    "Can chatbots write poetry?",
    "Does training a model to sound warm make it less accurate?",
    "MindGames",
)

"""Lets a small open language model play Friday by text. It downloads the model from Hugging Face.

In Deckhand's folder:

    pip install torch transformers
    deckhand friday simulate --player examples.language_model:player --suite moves
"""

from transformers import pipeline

from deckhand.friday.text import TextPlayer

# Many processors are several times slower in the model's own bfloat16.
chat = pipeline("text-generation", "HuggingFaceTB/SmolLM2-135M-Instruct", dtype="float32")


def ask(prompt):
    # So small a model rambles, so its reply is begun for it and cut at the first line's end.
    messages = [{"role": "user", "content": prompt}, {"role": "assistant", "content": "Move:"}]
    (answer,) = chat(messages, max_new_tokens=12, do_sample=False)
    return answer["generated_text"][-1]["content"].splitlines()[0]


player = TextPlayer(ask, retries=0)

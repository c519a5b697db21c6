"""A fact's confidence."""

from kgbuild.extract.drafts import Draft


def confidence(draft: Draft) -> float:
    candidate = draft.candidate
    return round(
        min(w.arc_probability for w in (candidate.head, *(s.word for s in candidate.slots))), 3
    )

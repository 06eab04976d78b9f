"""A session's steps as its learner sees them: the question, the feedback, and an exam's review."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from maxgrad.contract.course_step import (
    Comparison,
    Feedback,
    Introduction,
    MarkedTap,
    Pair,
    RealBox,
    ReviewedAnswer,
    ShownMark,
    Step,
)
from maxgrad.courses import tutors
from maxgrad.courses.bank import Bank
from maxgrad.courses.history import History
from maxgrad.courses.learning import pictures
from maxgrad.courses.questions import Answer, FindQuestion, PairQuestion, Question, parse_question
from maxgrad.courses.records import SessionRecord


def in_words(bank: Bank, labels: Iterable[int]) -> str:
    return ", ".join(bank.classes[label] for label in sorted(set(labels)))


def boxes_of(bank: Bank, label: int, image: int) -> list[list[float]]:
    objects = bank.images[image].objects
    return [[it.x, it.y, it.width, it.height] for it in objects if it.label == label]


@dataclass(frozen=True)
class StepView:
    history: History
    record: SessionRecord
    urls: pictures.ImageUrls

    def step(self, practice: tutors.Practice | None, is_owner: bool) -> Step | None:
        """`practice` is None in an exam."""
        if self.record.question is None:
            return None
        bank, number = self.history.bank, len(self.record.answers) + 1
        question = parse_question(self.record.question)
        image, pair = bank.images[question.image], None
        if isinstance(question, PairQuestion):
            classes = [bank.classes[label] for label in question.classes(bank)]
            pair = Pair(image_url=self._url(f"pair-{number}", question.other), classes=classes)
        is_staged = practice and self.record.tutor == "adaptive"
        return Step(
            number=number,
            image_url=self._url(f"step-{number}", question.image),
            photo_url=image.photo_url and self._url(f"photo-{number}", question.image),
            introductions=self._introductions(practice, question) if practice else [],
            pair=pair,
            group=tutors.current_group(bank, practice) if practice and is_staged else None,
            id=image.id if is_owner else None,
        )

    def feedback(self) -> Feedback:
        """On the latest answer."""
        bank = self.history.bank
        answer = self.record.answers[-1].marked(bank)
        labels = bank.images[answer.image].labels
        plain = {"note": None, "heatmap_url": None, "compare": None}
        return Feedback(
            correct=answer.marking.is_right,
            label=in_words(bank, labels),
            labels=[bank.classes[label] for label in labels],
            **(self._explanation(answer) if pictures.has_full_feedback(self.history) else plain),
            **_boxes_and_taps(bank, answer),
        )

    def review(self) -> list[ReviewedAnswer]:
        bank = self.history.bank
        given = ((it.step, it.marked(bank)) for it in self.record.answers if it.is_exam)
        return [
            ReviewedAnswer(
                image_url=self._url(f"step-{step}", answer.image),
                label=in_words(bank, answer.question.truth(bank)),
                answer=in_words(bank, answer.claims),
                correct=answer.marking.is_right,
            )
            for step, answer in given
            if not answer.question.is_void(bank)
        ]

    def example_url(self, label: int, image: int) -> str:
        which = self.history.bank.contents.examples[label].index(image) + 1
        return self._url(f"example-{label + 1}" + f"-{which}" * (which > 1), image)

    def _introductions(self, practice: tutors.Practice, question: Question) -> list[Introduction]:
        history, bank = self.history, self.history.bank
        if not pictures.has_examples(history) or pictures.is_guide_closed(history, self.record):
            return []
        shown = []
        for it in tutors.introductions(bank, practice, question):
            rival = None
            if it.look_alike is not None and it.look_alike_image is not None:
                url = self.example_url(it.look_alike, it.look_alike_image)
                rival = self._comparison(
                    it.look_alike, it.look_alike_image, url, is_look_alike=True
                )
            urls = [self.example_url(it.label, image) for image in it.images]
            name, note = bank.classes[it.label], self._note(it.label)
            boxes = [boxes_of(bank, it.label, image) for image in it.images]
            shown.append(
                Introduction(label=name, note=note, image_urls=urls, boxes=boxes, look_alike=rival)
            )
        return shown

    def _explanation(self, answer: Answer) -> dict[str, Any]:
        bank, guide, step = self.history.bank, self.history.course.guide, len(self.record.answers)
        image, compare = bank.images[answer.image], None
        if compared := pictures.comparison(self.history, self.record, step):
            chosen, other = compared
            is_look_alike = tutors.is_look_alike(bank, answer.image, chosen)
            url = self._url(f"compare-{step}", other)
            compare = self._comparison(chosen, other, url, is_look_alike)
        # Of several classes, those that were missed need their notes most.
        notes = map(self._note, dict.fromkeys(answer.marking.missed or image.labels))
        class_note = "\n".join(filter(None, notes)) or None
        marks = [ShownMark(**mark.model_dump()) for mark in guide.marks.get(image.id, [])]
        has_heatmap = image.heatmap_url and not marks and not image.is_struck
        return {
            "note": guide.images.get(image.id) or class_note,
            "class_note": class_note,
            "heatmap_url": self._url(f"heatmap-{step}", answer.image) if has_heatmap else None,
            "marks": marks,
            "compare": compare,
        }

    def _comparison(self, label: int, image: int, url: str, is_look_alike: bool) -> Comparison:
        name, note = self.history.bank.classes[label], self._note(label)
        boxes = boxes_of(self.history.bank, label, image)
        return Comparison(
            label=name, image_url=url, boxes=boxes, note=note, look_alike=is_look_alike
        )

    def _note(self, label: int) -> str | None:
        return self.history.course.guide.classes.get(self.history.bank.classes[label])

    def _url(self, name: str, image: int) -> str:
        return self.urls.in_session(self.record, name, image)


def _boxes_and_taps(bank: Bank, answer: Answer) -> dict[str, Any]:
    if not isinstance(answer.question, FindQuestion):
        return {}
    taps, names = answer.choice or (), bank.classes
    finds = answer.question.finds(bank, taps)
    return {
        "boxes": [
            RealBox(
                label=names[box.label],
                x=box.x,
                y=box.y,
                width=box.width,
                height=box.height,
                found=n in finds.found,
            )
            for n, box in enumerate(bank.images[answer.image].objects)
        ],
        "taps": [
            MarkedTap(x=x, y=y, label=names[label], hit=hit)
            for (x, y, label), hit in zip(taps, finds.hits, strict=True)
        ],
    }

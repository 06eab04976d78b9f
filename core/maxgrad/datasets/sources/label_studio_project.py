"""A Label Studio project: its tasks as a label file, and their images as a tree."""

import json
from pathlib import Path
from urllib.parse import urljoin

from maxgrad.contract.codes import Code
from maxgrad.contract.errors import MaxgradError
from maxgrad.datasets.formats.label_file import LabelFile
from maxgrad.datasets.limits import check_image_count
from maxgrad.datasets.matching.finder import path_of
from maxgrad.datasets.sources.tree import Tree
from maxgrad.datasets.sources.uri_source import UriSource
from maxgrad.datasets.workspace import Workspace
from maxgrad.outgoing.label_studio import Project


class ProjectImages(Tree[str]):
    remote = True

    def __init__(self, url: str, source: UriSource, work: Workspace) -> None:
        project = Project.signed_in(url, source.headers, work.settings, work.access.confined)
        self._project, self._source = work.resources.enter_context(project), source
        super().__init__(project.url, work)

    def read_tasks(self) -> LabelFile:
        fields, path, done, annotated = self._project.image_fields(), self.work.new_file(), 0, 0
        with path.open("w") as file:
            for page, left in self._project.tasks():
                done += len(page)
                check_image_count(done + left, self.work.settings)
                self.work.progress.update("reading", done, done + left)
                for task in page:
                    annotated += bool(task["annotations"])
                    for field in fields & task["data"].keys():
                        task["data"][field] = self._name(task["data"][field], task["id"])
                    self.work.downloaded.spend(file.write(json.dumps(task) + "\n"))
        if not annotated:
            lack = f"none of its {done:,} tasks is annotated" if done else "it has no tasks"
            raise MaxgradError(Code.NO_LABELS, f"{self.shown} gives no labels yet: {lack}.")
        self.images = sorted(self.files)  # or those without a suffix would be downloaded to see
        return LabelFile(f"project-{self._project.id}.jsonl", self.shown, lambda: path, self.work)

    def fetch(self, name: str) -> Path:
        return self._source.fetch(self.files[name])

    def uri(self, name: str) -> str:
        return self._source.uri(self.files[name])

    def _name(self, reference: object, task: int) -> object:
        if not (isinstance(reference, str) and reference.startswith(("/", "http://", "https://"))):
            return reference
        url = urljoin(self.shown, reference) if reference[0] == "/" else reference
        name = path_of(reference).lstrip("/").removeprefix(f"data/upload/{self._project.id}/")
        name = name if self._handles.get(name, url) == url else f"task-{task}/{name}"
        if name not in self._handles:
            self._add(name, url)
        return name

    def _list(self) -> None:
        """`read_tasks` has."""

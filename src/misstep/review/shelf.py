"""Where quizzes are saved: beside the file that was named, or else in one folder."""

import re
from hashlib import sha256
from itertools import count
from pathlib import Path

from misstep.core.errors import InputError
from misstep.formats import Upload, read_results
from misstep.formats.files import hearing
from misstep.formats.work import FORMAT, SUFFIX, Work
from misstep.review.importing import take_in
from misstep.service.guard import Refusal


class Shelf:
    """A page names a quiz by a digest of its path, so it can reach no other file."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._works: dict[str, Work] = {}

    def work(self, name: str) -> Work:
        if name not in self._works and name not in self.saved():
            raise Refusal(404, "That quiz is not open here. Start Misstep with its file.")
        return self._works[name]

    def saved(self) -> dict[str, Path]:
        """The latest first."""
        for path in self.folder.glob(f"*{SUFFIX}"):
            self._shelve(path)
        paths = [(name, w.path) for name, w in list(self._works.items()) if w.path.is_file()]
        return dict(sorted(paths, key=lambda each: -each[1].stat().st_mtime))

    def open_file(self, file: Path) -> str:
        """The work on a file is kept beside it, and follows it. The file itself is only read."""
        if file.suffix.lower() == SUFFIX:
            self._works[name := self._shelve(file)].refresh()
            return name
        problems: list[str] = []
        notices: list[str] = []
        with hearing(notices.append):
            results = read_results(file, problems.append)
        said = [message.replace(str(file), file.name) for message in problems + notices]
        _create(path := file.with_name(file.name + SUFFIX))
        with self._works[name := self._shelve(path)].current() as work:
            _begin(work, file.stem)
            take_in(work, results, said, source=file.name, follows=True)
        return name

    def start(self, title: str, read: Upload) -> str:
        title = " ".join(re.sub(r"[^\w .()+,'&-]", " ", title)[:60].split()).strip(". ") or "Quiz"
        titles = (f"{title} ({number})" if number > 1 else title for number in count(1))
        free = next(each for each in titles if _create(self.folder / f"{each}{SUFFIX}"))
        said = read.problems + read.notices
        if free != title:
            said.append(
                f"You already have a quiz called “{title}”, which keeps your changes. This one is "
                "separate. To add to that one, open it from All quizzes and choose Add questions."
            )
        with self._works[name := self._shelve(self.folder / f"{free}{SUFFIX}")].current() as work:
            _begin(work, free)
            take_in(work, read.results, said, source=free)
        return name

    def discard(self, name: str) -> None:
        """A quiz that was only read. Nothing that she has worked on is ever deleted."""
        with self.work(name).current() as work:
            if work.touched or not all(line.get("pending") for line in work.lines.values()):
                raise InputError("This quiz has work in it, so it is kept.")
            work.path.unlink()
            del self._works[name]

    def _shelve(self, path: Path) -> str:
        name = sha256(bytes(path := path.resolve())).hexdigest()[:12]
        if name not in self._works:
            self._works[name] = Work(path)
        return name


def _create(path: Path) -> bool:
    """Whether it is new."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            return False
        path.touch(exist_ok=False)
    except OSError as error:
        raise InputError(f"Cannot save your work as {path}: {error.strerror}.") from error
    return True


def _begin(work: Work, title: str) -> None:
    if not work.entries:
        work.append({"kind": "start", "format": FORMAT, "title": title})

"""A folder that an export writes to. It lists the files that it wrote, and touches no others."""

import secrets
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path, PurePosixPath

LIST = ".byhand-files"
_FIRST_LINE = "# What `byhand --export` wrote here. It replaces or removes only these, while they are unchanged."


class Folder:
    """A file is ours while its content is one that the list has for its path."""

    def __init__(self, root: Path) -> None:
        self.root = root
        lines = self._listed() or []
        self._known = {(path, digest) for digest, _space, path in (line.partition("  ") for line in lines)}
        self._written: dict[str, str] = {}

    def in_the_way(self, paths: Iterable[str]) -> list[str]:
        """Those of `paths` that cannot be written without harm to something that is not ours."""
        taken = [path for path in paths if not self._is_free(path) and not self._is_ours(path)]
        return [LIST, *taken] if self._listed() is None and not self._is_free(LIST) else taken

    def write(self, path: str, content: bytes) -> None:
        """A file is listed before it is there, and arrives whole, so an export that is stopped can be run again."""
        if self.in_the_way([path]):
            raise FileExistsError(f"{self.root / path} is not from an export")
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        if self._is_free(LIST):
            self._put(LIST, f"{_FIRST_LINE}\n".encode())
        self._written[path] = digest = sha256(content).hexdigest()
        with (self.root / LIST).open("a", encoding="utf-8") as listed:
            listed.write(f"{digest}  {path}\n")
        self._put(path, content)

    def finish(self) -> None:
        """Removes what is left of an earlier export, which may hold data that is no longer meant to be public."""
        for path in {path for path, _digest in self._known} - self._written.keys():
            if self._is_ours(path):
                (self.root / path).unlink()
        lines = [_FIRST_LINE, *(f"{digest}  {path}" for path, digest in self._written.items())]
        self._put(LIST, "".join(f"{line}\n" for line in lines).encode())

    def _listed(self) -> list[str] | None:
        if not self._is_plain(LIST):
            return None
        lines = (self.root / LIST).read_text(encoding="utf-8", errors="replace").splitlines()
        return lines[1:] if lines[:1] == [_FIRST_LINE] else None

    def _put(self, path: str, content: bytes) -> None:
        whole = self.root / path
        draft = whole.with_name(f".{secrets.token_hex(8)}")
        try:
            draft.write_bytes(content)
            draft.replace(whole)
        finally:
            draft.unlink(missing_ok=True)

    def _is_within(self, path: str) -> bool:
        """With no link on the way, and no file where a folder should be."""
        whole = self.root.resolve() / path
        folders = (self.root / folder for folder in PurePosixPath(path).parents)
        is_direct = whole.resolve() == whole and whole.is_relative_to(self.root.resolve())
        return is_direct and all(folder.is_dir() or not folder.exists() for folder in folders)

    def _is_free(self, path: str) -> bool:
        return self._is_within(path) and not (self.root / path).exists()

    def _is_plain(self, path: str) -> bool:
        return self._is_within(path) and (self.root / path).is_file()

    def _is_ours(self, path: str) -> bool:
        return self._is_plain(path) and (path, sha256((self.root / path).read_bytes()).hexdigest()) in self._known

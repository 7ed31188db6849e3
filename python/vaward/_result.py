from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import polars as pl


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """An answer. Each of its `tables` is also an attribute, such as `.games`, `.units` or `.variants`."""

    summary: dict[str, Any]
    """What the command prints with `--json`."""
    headline: str
    warnings: list[str]
    """Reasons to doubt the headline. Show them wherever you show it."""
    text: str
    """What the command prints."""
    html: str | None
    """Its page, as one file that needs no other, if it has one."""
    folder: Path | None
    """Where it was saved."""
    # As Parquet, which is far smaller than the frames of a long run.
    _tables: dict[str, bytes]

    @property
    def tables(self) -> list[str]:
        """The names of its tables."""
        return sorted(self._tables)

    def __getattr__(self, name: str) -> pl.DataFrame:
        # A notebook or `pickle` probes for private names, at times before `_tables` is there.
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._tables:
            raise AttributeError(f"no table `{name}`: this result has {', '.join(self.tables) or 'none'}")
        frame = self.__dict__[name] = pl.read_parquet(self._tables[name])
        return frame

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._tables})

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str | None:
        if self.html is None:
            return None
        # A frame keeps the page's styles and script apart from the notebook's.
        return (
            f'<iframe title="{escape(self.headline)}" sandbox="allow-scripts" srcdoc="{escape(self.html)}" '
            'style="width: 100%; height: 720px; border: 0; resize: vertical"></iframe>'
        )

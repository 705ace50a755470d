"""The file format of weights and checkpoints: NumPy's `.npz`, with a JSON header and no pickle."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from deckhand.coach.errors import WeightsError
from deckhand.friday.cards import CARDS, LEVELS, PIRATES

FORMAT = 1
"""Stands for the names and shapes of the arrays, and for the meaning of every input of the net."""
_MOST_BYTES = 50_000_000

Header = dict[str, Any]
Arrays = Mapping[str, NDArray[Any]]


def card_table_hash() -> str:
    """Of what is printed on the cards, in their order. Renaming a class or a field doesn't change it."""
    cards = [
        (card.name, card.copies, card.value, card.ability, card.amount, card.effect, card.aging)
        + ((card.hazard.free_cards, card.hazard.values) if card.hazard else ())
        for card in CARDS.values()
    ]
    pirates = [(pirate.name, pirate.free_cards, pirate.value, pirate.special) for pirate in PIRATES.values()]
    levels = [(level.life, level.most_life, level.starts_aged, level.left_out) for level in LEVELS.values()]
    return hashlib.sha256(json.dumps([cards, pirates, levels]).encode()).hexdigest()


def write_archive(path: Path, kind: str, header: Header, arrays: Arrays) -> None:
    """The file is whole or absent, even if the process is killed."""
    text = json.dumps({"kind": kind, "format": FORMAT, "cards": card_table_hash(), **header})
    members: dict[str, Any] = {"header": np.array(text), **arrays}
    unfinished = path.with_name(path.name + ".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, **members)
    unfinished.replace(path)


def read_archive(path: Path, kind: str, arrays: Arrays) -> Header:
    """Fill `arrays`, whose names, shapes and types the file must have. Raises `WeightsError`."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                raise ValueError("too large")
            header: Header = json.loads(_read_member(archive, "header").item())
            _check_header(path, kind, header)
            for name, array in arrays.items():
                stored = _read_member(archive, name)
                if stored.shape != array.shape or not np.isfinite(stored).all():
                    raise ValueError(name)
                np.copyto(array, stored, casting="equiv")
    except WeightsError:
        raise
    except OSError as error:
        raise WeightsError(f"cannot read {path}: {error.strerror or error}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        MemoryError,
        RuntimeError,
        TypeError,
        ValueError,
    ):
        raise WeightsError(f"{path} is damaged, or is not a {kind} file of the coach") from None
    return header


def _read_member(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as member:
        return np.lib.format.read_array(member, allow_pickle=False)


def _check_header(path: Path, kind: str, header: Header) -> None:
    if header["kind"] != kind:
        raise WeightsError(f"{path} is not a {kind} file: train writes weights.npz and checkpoint.npz")
    if header["format"] != FORMAT:
        raise WeightsError(
            f"{path} has format {int(header['format'])}, and this version reads format {FORMAT}"
        )
    if header["cards"] != card_table_hash():
        raise WeightsError(f"{path} was trained for other cards")

"""A trained net on disk."""

from pathlib import Path

from deckhand.coach.archive import Arrays, Header, read_archive, write_archive
from deckhand.coach.calibration import Calibration
from deckhand.coach.compiled.net import Net
from deckhand.coach.compiled.structs import allocate
from deckhand.coach.errors import WeightsError

SHIPPED = Path(__file__).with_name("weights.npz")


def load_net(path: Path | None = None) -> Net:
    net = allocate(Net)
    read_archive(path or SHIPPED, "weights", _arrays(net))
    return net


def load_calibration(path: Path | None, effort: str) -> Calibration:
    """Weights straight from training have none."""
    header = read_archive(path or SHIPPED, "weights", {})
    try:
        return Calibration.from_json(header.get("calibration", {}).get(effort, {}))
    except (AttributeError, OverflowError, TypeError, ValueError):
        raise WeightsError(f"the calibration in {path} is damaged") from None


def save_net(path: Path, net: Net, header: Header) -> None:
    write_archive(path, "weights", header, _arrays(net))


def _arrays(net: Net) -> Arrays:
    head = net.head
    return {
        "first": net.first,
        "second": head.second,
        "second_bias": head.second_bias,
        "last": head.last,
        "last_bias": head.last_bias,
    }

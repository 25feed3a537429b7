"""The addresses at which pupils can reach this computer. They are read from its interfaces: nothing is sent."""

import ipaddress
import json
import os
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

LAPTOP = "127.0.0.1"  # its address for itself
SHARED = "CARDLIB_SHARED"  # where no server reports: the port and path that follow an address
REPORT = "CARDLIB_REPORT"  # the file in which `cardlib serve` tells its kernels how it is shared

# What a laptop calls itself when it makes a hotspot: Windows, macOS, and Linux's NetworkManager.
_HOTSPOT = re.compile(r"192\.168\.137\.1 .*|192\.168\.[23]\.1 bridge\d+|10\.42\.\d+\.1 .*")
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|veth|u?tun|tap|wg|zt|ppp|ipsec|feth|vnic|lx[cd]br|cni|gpd|cscotun)|docker|podman|virbr|vbox|vmnet"
    r"|vmware|virtu[ae]l|vpn|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|warp|anyconnect|forti|loopback"
    r"|bluetooth",
    re.IGNORECASE,
)
# Windows calls most of these "Ethernet 2", but a hardware address starts with its maker: VirtualBox, VMware, Hyper-V,
# Parallels, TAP drivers, and the VPNs of Cisco, Fortinet and Palo Alto.
_VIRTUAL_MAKER = re.compile(r"0a0027|005056|00155d|001c42|00ff|00059a|00090f|025041")
_WIRELESS = re.compile(r"wi-?fi|^wl", re.IGNORECASE)


@dataclass(frozen=True)
class Adapter:
    host: str
    name: str
    hotspot: bool
    virtual: bool  # by the look of it, a VPN or a virtual machine's network, which tablets cannot reach

    def unlikeliness(self) -> tuple[object, ...]:
        ip = ipaddress.ip_address(self.host)
        own_router = self.host.endswith(".1")  # as on a virtual machine's network; a school's router is another device
        wired = not _WIRELESS.search(self.name)
        named = bool(_VIRTUAL_NAME.search(self.name))  # the surest sign
        return not self.hotspot, ip.is_link_local, self.virtual, own_router, named, not ip.is_private, wired, ip


@dataclass
class Report:
    """What the server knows, and the teacher's screen shows."""

    ending: str = ""  # the port and path that follow an address
    shared: bool = False
    devices: int = 0  # other than the laptop, that have fetched a page since sharing began
    reached: list[str] = field(default_factory=list)  # the laptop's addresses that they came by
    sleepy: bool = False  # it could not be kept awake
    process: int = 0

    @classmethod
    def read(cls, path: Path) -> "Report":
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def write(self, path: Path) -> None:
        draft = path.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(self)), encoding="utf-8")
        draft.replace(path)


_last: dict[str, Report] = {}


def report() -> Report | None:
    """None in JupyterLab and behind a hub, where sharing cannot be switched."""
    path = os.environ.get(REPORT, "")
    try:
        _last[path] = Report.read(Path(path))
    except (OSError, ValueError):
        return _last.get(path)  # Windows refuses the file for the instant in which it is replaced
    return _last[path]


def _state() -> Report:
    return report() or Report(os.environ.get(SHARED, ""), SHARED in os.environ)


def adapters() -> list[Adapter]:
    """Those with an IPv4 address, with the likeliest to be the classroom's first."""
    import psutil

    up, found = {name for name, state in psutil.net_if_stats().items() if state.isup}, []
    for name, entries in psutil.net_if_addrs().items():
        hardware = next(
            (re.sub("[:-]", "", one.address).lower() for one in entries if one.family == psutil.AF_LINK), ""
        )
        tunnel = not hardware.strip("0")
        virtual = bool(tunnel or _VIRTUAL_NAME.search(name) or _VIRTUAL_MAKER.match(hardware))
        for host in (one.address for one in entries if one.family.name == "AF_INET" and name in up):
            if not ipaddress.ip_address(host).is_loopback:
                hotspot = bool(_HOTSPOT.fullmatch(f"{host} {name}"))
                found.append(Adapter(host, name, hotspot, virtual and not hotspot))
    reached = _state().reached
    return sorted(found, key=lambda one: (one.host not in reached, one.unlikeliness()))


def hosts() -> list[str]:
    return [adapter.host for adapter in adapters()]


def shared() -> bool:
    return _state().shared


def address(host: str) -> str:
    return f"http://{host}:{_state().ending}"


def addresses() -> list[str]:
    """The home page's addresses on the network. There are none unless the server is shared."""
    return list(map(address, hosts())) if shared() else []

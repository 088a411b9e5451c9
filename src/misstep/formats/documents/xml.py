"""Parsing XML from anywhere, within the stated limits."""

from lxml import etree

from misstep.core.errors import InputError

Node = etree._Element

MAX_TAGS = 2_000_000
"""A tag costs a file four bytes, and its reader hundreds."""


def parse_xml(data: bytes, name: str) -> Node:
    if data.count(b"<") > MAX_TAGS:
        raise InputError(f"{name} is over the limit of {MAX_TAGS:,} XML tags. Split it into parts.")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is not readable XML: {error.msg}.") from error
    if next(root.iter(etree.Entity), None) is not None:
        raise InputError(f"{name} defines entities of its own, which are not read.")
    return root


def name_of(node: Node) -> str:
    return str(node.tag).rpartition("}")[2]


def attribute(node: Node | None, name: str) -> str | None:
    """In any namespace, since Word has two sets of them."""
    names = [] if node is None else node.items()
    return next((str(value) for key, value in names if str(key).rpartition("}")[2] == name), None)


def child(node: Node | None, path: str) -> Node | None:
    return None if node is None else node.find("/".join(f"{{*}}{tag}" for tag in path.split("/")))


def setting(node: Node | None, path: str) -> str | None:
    """The value of one of Word's properties. One that is merely present is on."""
    if (found := child(node, path)) is None:
        return None
    return "on" if (value := attribute(found, "val")) is None else value


def is_on(value: str | None) -> bool:
    return value in ("on", "1", "true")

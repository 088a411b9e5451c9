import sys
from pathlib import Path
from typing import Literal

import pytest

from misstep.core.errors import InputError
from misstep.core.registry import Registry, check_options


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """With a package installed that has a good plugin, a broken one and a built-in's name."""
    info = tmp_path / "extras-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extras\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[misstep.llms]\ngood = extras_good:build\nbad = extras_bad:build\nhf = extras_good:build\n"
    )
    (tmp_path / "extras_good.py").write_text("def build(): return 'built'")
    (tmp_path / "extras_bad.py").write_text("import a_package_that_is_missing")
    monkeypatch.syspath_prepend(tmp_path)
    yield Registry("misstep.llms", "LLM")
    sys.modules.pop("extras_good", None)


def test_listing_imports_no_plugin(registry):
    assert {"good", "bad", "openai"} <= set(registry.names())
    assert registry.origin("good") == "extras"
    assert "extras_good" not in sys.modules


def test_a_broken_plugin_breaks_nothing_else(registry):
    with pytest.raises(InputError, match=r"package extras.*a_package_that_is_missing"):
        registry.get("bad")
    assert registry.get("good")() == "built"


def test_a_plugin_cannot_take_a_built_ins_name(registry):
    assert registry.get("hf").__module__ == "misstep.plugins.hf"


def test_the_decorator_registers_under_the_functions_name_or_another(registry):
    @registry.register
    @registry.register("other")
    def mine():
        pass

    assert registry.get("mine") is registry.get("other") is mine
    with pytest.raises(InputError, match="Did you mean 'mine'"):
        registry.get("mnie")


def factory(
    llm: "NotImportedAtRunTime",  # noqa: F821
    k: "int" = 3,
    mode: Literal["all", "none"] = "all",
    limit: int | None = 5,
    weights: tuple[float, ...] = (),
    file: Path | None = None,
    shuffle=False,
):
    pass


@pytest.mark.parametrize(
    ("name", "given", "converted"),
    [
        ("k", "5", 5),
        ("mode", "none", "none"),
        ("limit", "none", None),
        ("weights", "[1, 0.5]", (1.0, 0.5)),
        ("file", "errors.txt", Path("errors.txt")),
        ("shuffle", "false", False),
    ],
)
def test_text_becomes_the_annotated_type(name, given, converted):
    assert check_options(factory, {name: given}, "knn", supplied=["llm"]) == {name: converted}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"llm": 1, "k": "many"}, "knn option 'k' cannot be 'many'"),
        ({"llm": 1, "mode": "some"}, "'all' or 'none'"),
        ({"llm": 1, "mod": "all"}, "Did you mean 'mode'"),
        ({}, "needs the option 'llm'"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(InputError, match=message):
        check_options(factory, options, "knn")

import doctest
import inspect
import re

import pytest

import heterodox
import heterodox.rl


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/learning.md", "crates/python/README.md"]
)
def test_the_examples_run(root, page, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks:
        exec(compile(block, page, "exec"), names)


def test_the_docstrings_examples_hold():
    assert doctest.testmod(heterodox) == (0, 3)


@pytest.mark.parametrize("module", [heterodox, heterodox.rl])
def test_every_public_name_has_a_docstring(module):
    for name in module.__all__:
        public = getattr(module, name)
        members = vars(public).items() if inspect.isclass(public) else []
        described = [
            member
            for key, member in members
            if not key.startswith("_")
            and not inspect.ismemberdescriptor(member)
            and (callable(member) or inspect.isdatadescriptor(member))
        ]
        assert [it for it in [public, *described] if not it.__doc__] == []

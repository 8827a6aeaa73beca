"""Project folders written from text."""

from textwrap import dedent


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(dedent(content).lstrip("\n").encode() if is_text else content)
    return folder

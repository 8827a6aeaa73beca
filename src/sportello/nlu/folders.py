"""Keeps the files of several trained parts apart."""

from collections.abc import Mapping

from sportello.core.jsontext import Files


def in_folder(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def within(folder: str, files: Mapping[str, bytes]) -> Files:
    prefix = f"{folder}/"
    return {name.removeprefix(prefix): files[name] for name in files if name.startswith(prefix)}

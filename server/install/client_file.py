"""One client's configuration file, read so that this server's entry can be changed and nothing else."""

import codecs
import copy
from collections.abc import Mapping
from pathlib import Path

from server.bridge.errors import BridgeError
from server.install import jsonc, toml
from server.install.clients import Client
from server.install.entry import GAME_VARIABLES, NAME, Entry

BY_HAND = "Or change the entry by hand: install prints it, if you leave out --client."


class ClientFile:
    def __init__(self, client: Client, path: Path) -> None:
        self.client, self.path = client, path
        self._format = toml if path.suffix == ".toml" else jsonc
        self._key = (client.section, NAME)
        self.content = self._read()
        """None if there is no such file."""
        content = self.content or b""
        self._mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        try:
            self._text = content.decode("utf-8-sig")
            self._settings = self._format.read(self._text)
        except UnicodeError:
            raise self._refusal("is not UTF-8 text", "Open it in an editor, and save it as UTF-8.") from None
        except (ValueError, RecursionError) as fault:
            raise self._refusal(f"is not valid {path.suffix[1:].upper()} ({fault})", "Correct that.") from None
        servers = self._settings.get(client.section, {})
        if not isinstance(servers, dict):
            raise self._refusal(f"has a {client.section} that does not hold servers by name", "Correct that.")
        self._servers = servers
        self.entry = Entry.read(servers.get(NAME))
        """None if it has none for this server."""

    def with_entry(self, entry: Entry) -> bytes:
        """An earlier entry keeps whatever else the user has set in it."""
        if self.entry is None:
            if NAME in self._servers:
                raise self._refusal(f"has a server named {NAME} that is not this one", "Rename or remove that server.")
            return self._checked(self._format.put(self._text, self._key, self.client.fields_of(entry)), True)
        text, former = self._text, self.entry
        if entry.command != former.command:
            text = self._format.put(text, (*self._key, "command"), entry.command)
        if (arguments := entry.arguments_after(former)) != former.arguments:
            text = self._format.put(text, (*self._key, "args"), arguments)
        for name, value in entry.environment.items():
            if former.environment.get(name) != value:
                text = self._format.put(text, (*self._key, "env", name), value)
        for name in GAME_VARIABLES:
            if name in former.environment and name not in entry.environment:
                text = self._format.drop(text, (*self._key, "env", name))
        return self._checked(text, True)

    def without_entry(self) -> bytes:
        return self._checked(self._format.drop(self._text, self._key), False)

    def _checked(self, text: str, has_entry: bool) -> bytes:
        """Reads the new text back, so that a layout that was not foreseen is refused and not spoilt."""
        try:
            settings = self._format.read(text)
            is_sound = (NAME in settings.get(self.client.section, {})) == has_entry
            is_sound = is_sound and self._all_else(settings) == self._all_else(self._settings)
            if is_sound:
                return self._mark + text.encode()
        except ValueError:
            pass
        raise self._refusal("cannot be edited without changing something else", f"Remove its entries named {NAME}.")

    def _all_else(self, settings: Mapping[str, object]) -> dict[str, object]:
        servers = copy.copy(settings.get(self.client.section, {}))
        assert isinstance(servers, dict)
        servers.pop(NAME, None)
        return {**settings, self.client.section: servers}

    def _read(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise self._refusal(f"cannot be read ({error.strerror})", "See that you may read it.") from None

    def _refusal(self, cause: str, mend: str) -> BridgeError:
        message = f"{self.path}, the configuration of {self.client.title}, {cause}. It was not changed."
        return BridgeError("bad_configuration", message, f"{mend} {BY_HAND}")

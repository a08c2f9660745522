"""The dialog in which a file is chosen."""

from textual.events import Key
from textual.widgets import Input
from textual_fspicker import FileOpen


class FilePicker(FileOpen):
    def on_key(self, event: Key) -> None:
        """Typing in the list starts a name, but a full stop shows the hidden files.

        Quick typing still reaches the list for a moment after the name has the focus.
        """
        name = self.query_one(Input)
        if event.is_printable and (event.character != "." or self.focused is name):
            event.stop()
            name.select_on_focus = False
            name.insert_text_at_cursor(event.character or "")
            self.set_focus(name)

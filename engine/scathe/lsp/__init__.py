"""The language server: answers from `editor.language`, in the words of the protocol."""

"""Bytes or pasted text in, a proposed result out. Nothing here touches the database."""

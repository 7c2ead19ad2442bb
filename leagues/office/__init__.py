"""Head office: the board, figures, announcements, pubs and the audit trail."""

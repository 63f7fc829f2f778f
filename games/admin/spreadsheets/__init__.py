"""The pages that bring spreadsheets in and hand them out."""

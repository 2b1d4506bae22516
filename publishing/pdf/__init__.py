"""The whole book as a PDF, which Chromium prints from the built site."""

"""What turns the chapters into a website, a PDF and a teaching kit."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

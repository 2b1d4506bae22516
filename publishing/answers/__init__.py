"""The answer key, made from exercises/, and the boxes that check answers on the website."""

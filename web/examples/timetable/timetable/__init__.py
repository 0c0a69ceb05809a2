"""Opening hours, holidays and appointment slots for shops and surgeries."""

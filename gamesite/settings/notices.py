"""Mail and web push."""

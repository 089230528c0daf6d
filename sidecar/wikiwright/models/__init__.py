"""The optional models, behind small protocols. A model proposes; its callers check."""

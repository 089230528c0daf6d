"""Recording a contradiction on a page."""

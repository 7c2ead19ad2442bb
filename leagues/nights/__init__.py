"""House nights: entering chips and hands, and each night's ranking and pot."""

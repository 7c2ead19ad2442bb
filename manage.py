#!/usr/bin/env python
from pubpoker.cli import main

if __name__ == "__main__":
    main()

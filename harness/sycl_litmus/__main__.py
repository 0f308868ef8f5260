import sys

from sycl_litmus.cli import main

sys.exit(main())

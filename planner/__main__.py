"""Where the program starts."""

import gc


def main() -> None:
    # At the usual 700, a fifth of the start-up goes on looking for garbage among new modules.
    gc.set_threshold(500_000)
    from planner.cli.main import run

    run()


if __name__ == "__main__":
    main()

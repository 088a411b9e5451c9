from misstep.cli import main

main()

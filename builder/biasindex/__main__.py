from biasindex.cli import main

main()

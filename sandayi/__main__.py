from sandayi.cli import main

main()

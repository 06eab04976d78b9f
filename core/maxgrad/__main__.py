from maxgrad.cli import main

main(prog_name="maxgrad")

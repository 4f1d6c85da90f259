from tests.harness import terminal

empty_folder, karas = terminal.empty_folder, terminal.karas

fn main() -> std::process::ExitCode {
    truedoc::main()
}

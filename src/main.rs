fn main() -> std::process::ExitCode {
    glassroom::cli::run(glassroom::window::open)
}

# irace with its defaults. It asks for each cost on standard output, and reads it from its input.
# Arguments: parameters.txt, the default, the number of instances, runs, seed, and the kind of test.
suppressMessages(library(irace))
given <- commandArgs(trailingOnly = TRUE)
answers <- file("stdin", "r")
say <- function(words, configuration) {
  values <- unlist(lapply(configuration[!startsWith(names(configuration), ".")], as.character))
  values <- values[!is.na(values)]
  cat(words, paste0(names(values), "=", values), "\n")
  flush(stdout())
}
run <- function(experiment, scenario) {
  say(c("run", experiment$instance, experiment$seed), experiment$configuration)
  list(cost = as.numeric(readLines(answers, 1)))
}
scenario <- list(
  parameters = readParameters(given[1]), configurationsFile = given[2], targetRunner = run,
  instances = seq_len(as.integer(given[3])) - 1L, maxExperiments = as.integer(given[4]),
  seed = as.integer(given[5]) + 1L, testType = given[6], logFile = "", quiet = TRUE
)
say("best", irace(scenario)[1, ])

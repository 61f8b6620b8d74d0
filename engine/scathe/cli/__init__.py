"""The command line. It only presents what the public interface gives."""

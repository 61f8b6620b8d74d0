"""The workbench: local pages that present what the public interface gives."""

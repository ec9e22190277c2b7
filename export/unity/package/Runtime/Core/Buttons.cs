using System;

namespace Surefoot
{
    /// <summary>The buttons that are held during a tick.</summary>
    [Flags]
    public enum Buttons
    {
        /// <summary>No button.</summary>
        None = 0,
        /// <summary>Run left.</summary>
        Left = 1,
        /// <summary>Run right.</summary>
        Right = 2,
        /// <summary>Climb up.</summary>
        Up = 4,
        /// <summary>Climb down.</summary>
        Down = 8,
        /// <summary>Jump. It acts on its press, so holding it does not jump again.</summary>
        Jump = 16,
    }

    static class ButtonsExtensions
    {
        public const string Letters = "LRUDJ";

        public static Buttons Parse(string hold)
        {
            Buttons held = Buttons.None;
            foreach (char letter in hold) held |= (Buttons)(1 << Letters.IndexOf(letter));
            return held;
        }

        public static bool Any(this Buttons held, Buttons these) => (held & these) != 0;

        public static long Across(this Buttons held) => (held.Any(Buttons.Right) ? 1 : 0) - (held.Any(Buttons.Left) ? 1 : 0);

        public static long Upward(this Buttons held) => (held.Any(Buttons.Up) ? 1 : 0) - (held.Any(Buttons.Down) ? 1 : 0);
    }
}

using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// What a level, its bot and its monitor need of a player. Derive from it to connect a controller
    /// of your own, which must act on <see cref="Held"/> in FixedUpdate. Everything is in world units.
    /// </summary>
    public abstract class SurefootBody : MonoBehaviour
    {
        /// <summary>The level that names this as its body. It is set before the first tick.</summary>
        public SurefootLevel Level { get; internal set; }

        /// <summary>The buttons of this tick: the bot's if one is playing, or else those of <see cref="ReadInput"/>.</summary>
        public Buttons Held { get; internal set; }

        /// <summary>Whether an encounter is being played. The controller must then do nothing, and keep its state.</summary>
        public bool Paused => Level != null && Level.Bout != null;

        /// <summary>The middle of the bottom of the body's box, after the last physics step.</summary>
        public abstract Vector2 Feet { get; }

        /// <summary>The controller's velocity, before slopes bend it.</summary>
        public abstract Vector2 Velocity { get; }

        /// <summary>Whether the body stands on something, after the last physics step.</summary>
        public abstract bool Grounded { get; }

        /// <summary>Puts the body somewhere. The level calls it to start, to bounce off a target and to wrap.</summary>
        public abstract void Place(Vector2 feet, Vector2 velocity);

        /// <summary>Reads the person's buttons, once a frame. The default is the arrows or WASD, and space to jump.</summary>
        protected virtual Buttons ReadInput() => Keys.Read();

        internal Buttons Poll() => ReadInput();
    }
}

using UnityEngine;

namespace Surefoot
{
    /// <summary>Marks the object that was made from one shape or goal of a level.</summary>
    public sealed class SurefootThing : MonoBehaviour
    {
        /// <summary>The shape's id in the level file.</summary>
        public string id = "";
        /// <summary>"solid", "one_way", "hazard", "ladder", "target", "item", "door", "zone" or "goal".</summary>
        public string kind = "";
        /// <summary>A hint for art, such as "spikes" or "coin".</summary>
        public string look = "";
        /// <summary>Whether a target kills on any contact but a landing.</summary>
        public bool harmful;
        /// <summary>Whether a target or item must be taken before the goal counts.</summary>
        public bool required;
        /// <summary>The id of the item or target that opens a door.</summary>
        public string key = "";
        /// <summary>The health that a hazard takes. Zero kills outright.</summary>
        public int damage;
        /// <summary>The health that an item gives back.</summary>
        public int heals;

        // Its local position with no offset.
        [SerializeField, HideInInspector] internal Vector2 home;

        /// <summary>How fast it moves during this tick, in world units. A controller carries a rider by it.</summary>
        public Vector2 Velocity { get; internal set; }
    }
}
